export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function report(label, value, unit = '') {
  console.log(`    ${label.padEnd(66)} ${value.toFixed(value < 100 ? 2 : 0).padStart(8)} ${unit}`);
  return value;
}
