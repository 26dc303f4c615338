/** One equation: the sum of amount × weight over its columns should be `target`. */
export interface Row {
  columns: Int32Array;
  amounts: Float64Array;
  target: number;
  /** The inverse of the variance of the equation's error. */
  trust: number;
}

const MOST_STEPS = 5000;
const TOLERANCE = 1e-8;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

function predict({ columns, amounts }: Row, weights: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < columns.length; at++)
    sum += (amounts[at] as number) * (weights[columns[at] as number] as number);
  return sum;
}

function addRow(sums: Float64Array, { columns, amounts }: Row, factor: number): void {
  for (let at = 0; at < columns.length; at++)
    (sums[columns[at] as number] as number) += (amounts[at] as number) * factor;
}

/** Weighted least squares in which each weight is pulled towards its prior, solved by conjugate gradients. */
export function solveRidge(rows: readonly Row[], priors: Float64Array, pulls: Float64Array): Float64Array {
  const residual = new Float64Array(priors.length);
  const diagonal = pulls.slice();
  for (const row of rows) {
    addRow(residual, row, row.trust * (row.target - predict(row, priors)));
    addRow(diagonal, { ...row, amounts: row.amounts.map((amount) => amount ** 2) }, row.trust);
  }
  const scaled = () => residual.map((value, at) => value / (diagonal[at] as number));
  const weights = priors.slice();
  let direction = scaled();
  let size = dot(residual, direction);
  const enough = size * TOLERANCE;
  for (let steps = 0; size > enough; steps++) {
    if (steps === MOST_STEPS) throw new Error(`the fit did not settle in ${MOST_STEPS} steps`);
    const product = direction.map((value, at) => value * (pulls[at] as number));
    for (const row of rows) addRow(product, row, row.trust * predict(row, direction));
    const stride = size / dot(direction, product);
    for (let at = 0; at < weights.length; at++) {
      (weights[at] as number) += stride * (direction[at] as number);
      (residual[at] as number) -= stride * (product[at] as number);
    }
    const next = scaled();
    const nextSize = dot(residual, next);
    const carry = nextSize / size;
    direction = direction.map((value, at) => (next[at] as number) + carry * value);
    size = nextSize;
  }
  return weights;
}
