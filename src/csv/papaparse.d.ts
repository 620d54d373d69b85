// The part of Papa Parse that we call. Its published types would bring Node's globals into every file.
declare module 'papaparse' {
  interface Parsed {
    data: string[][];
    errors: { code: string; row: number }[];
  }
  const Papa: {
    parse(text: string, config: { delimiter: string; newline: string; preview?: number }): Parsed;
  };
  export default Papa;
}
