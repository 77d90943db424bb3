// The matrix with its rows and columns grouped by cluster.

/** @import {Group, Matrix} from "./api.js" */

export class Layout {
  /** @param {Matrix} matrix @param {Group[]} groups @param {number} terms */
  constructor(matrix, groups, terms) {
    this.matrix = matrix;
    this.groups = groups;
    this.rows = new Int32Array(groups.reduce((n, g) => n + g.rows.length, 0));
    this.columns = groups.flatMap((g) => g.columns);
    /** Where each group starts, and last where all end. */
    this.tops = [0];
    this.lefts = [0];
    groups.forEach((g, i) => {
      this.rows.set(g.rows, this.tops[i]);
      this.tops.push(this.tops[i] + g.rows.length);
      this.lefts.push(this.lefts[i] + g.columns.length);
    });
    this.place = new Int32Array(terms).fill(-1);
    this.columns.forEach((term, x) => (this.place[term] = x));
  }

  /** @param {number} y */
  groupAt(y) {
    return this.groups[this.tops.findIndex((top) => top > y) - 1];
  }

  /**
   * Visits the entries of a rectangle, whose right and bottom edges are left out.
   * @param {number[]} box left, top, right and bottom
   * @param {(x: number, y: number, weight: number, row: number) => void} visit
   */
  each([left, top, right, bottom], visit) {
    const { ends, columns, weights } = this.matrix;
    for (let y = Math.max(0, top); y < Math.min(this.rows.length, bottom); y++) {
      const row = this.rows[y];
      for (let e = row ? ends[row - 1] : 0; e < ends[row]; e++) {
        const x = this.place[columns[2 * e]];
        if (x >= left && x < right && x >= 0) visit(x, y, weights[2 * e + 1], row);
      }
    }
  }
}
