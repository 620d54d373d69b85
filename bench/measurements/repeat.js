/** The results of `count` launches, made one after another. */
export async function repeatLaunch(count, launch) {
  const results = [];
  while (results.length < count) results.push(await launch());
  return results;
}
