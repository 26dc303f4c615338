import { sum } from '../../text/collections';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

function worstAspect(areas: number[], side: number): number {
  const thickness = sum(areas) / side;
  return Math.max(...areas.map((area) => Math.max(area / thickness ** 2, thickness ** 2 / area)));
}

/**
 * Fills a rectangle with a box per positive weight, in proportion and near to square (Bruls, Huizing and van Wijk's
 * squarified treemap). It does best with the heaviest first.
 */
export function squarify(weights: readonly number[], width: number, height: number): Box[] {
  const scale = (width * height) / sum(weights);
  const areas = weights.map((weight) => weight * scale);
  const free = { x: 0, y: 0, width, height };
  const boxes: Box[] = [];
  while (boxes.length < areas.length) {
    const isColumn = free.width >= free.height;
    const side = isColumn ? free.height : free.width;
    const start = boxes.length;
    const aspectUpTo = (end: number) => worstAspect(areas.slice(start, end), side);
    let end = start + 1;
    while (end < areas.length && aspectUpTo(end + 1) <= aspectUpTo(end)) end++;
    const row = areas.slice(start, end);
    const thickness = sum(row) / side;
    let along = 0;
    for (const area of row) {
      const length = area / thickness;
      boxes.push(
        isColumn
          ? { x: free.x, y: free.y + along, width: thickness, height: length }
          : { x: free.x + along, y: free.y, width: length, height: thickness },
      );
      along += length;
    }
    free[isColumn ? 'x' : 'y'] += thickness;
    free[isColumn ? 'width' : 'height'] -= thickness;
  }
  return boxes;
}
