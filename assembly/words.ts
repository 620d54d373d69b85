// Reads the records that `Workspace.words` writes. They hold i32, not f64, because V8 sinks a conversion from f64
// into the loop that uses its result, where it can cost more than the loop's own work. A load stays where it is.
import { getI32 } from './machine/memory';

export function countIn(record: usize, field: i32): i32 {
  return getI32(record, field);
}

export function addressIn(record: usize, field: i32): usize {
  return (<usize>getI32(record, field)) >>> 0;
}
