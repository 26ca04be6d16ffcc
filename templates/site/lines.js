// Follows the lines of a text through edits.

/** Past this many pairs of changed lines, none of them is followed. */
const MOST_PAIRS = 1_000_000;

/**
 * A longest common subsequence of the lines, whatever their indentation.
 * @param {string} before
 * @param {string} after
 * @returns {Map<number, number>} For each line of `before` that is still there, its number now. Both are from 1.
 */
export function followLines(before, after) {
  const [old, now] = [before, after].map((text) => text.split("\n").map((line) => line.trim()));
  const moved = new Map();
  let [start, oldEnd, nowEnd] = [0, old.length, now.length];
  while (start < oldEnd && start < nowEnd && old[start] === now[start]) moved.set(++start, start);
  while (start < oldEnd && start < nowEnd && old[oldEnd - 1] === now[nowEnd - 1]) moved.set(oldEnd--, nowEnd--);
  const [rows, columns] = [oldEnd - start, nowEnd - start];
  if (rows * columns > MOST_PAIRS) return moved;

  const common = Array.from({ length: rows + 1 }, () => new Uint16Array(columns + 1));
  /** @type {(row: number, column: number) => boolean} */
  const isSame = (row, column) => old[start + row] === now[start + column];
  for (let row = rows - 1; row >= 0; row--) {
    for (let column = columns - 1; column >= 0; column--) {
      const without = Math.max(common[row + 1][column], common[row][column + 1]);
      common[row][column] = isSame(row, column) ? common[row + 1][column + 1] + 1 : without;
    }
  }
  for (let row = 0, column = 0; row < rows && column < columns; ) {
    if (isSame(row, column)) moved.set(start + ++row, start + ++column);
    else if (common[row + 1][column] >= common[row][column + 1]) row++;
    else column++;
  }
  return moved;
}
