/** A streaming query result. Rows are read on demand and buffered, so a query never runs twice. */

export class QueryResult {
  /** @type {(string | null)[][]} */
  #rows = [];
  #isExhausted = false;

  /**
   * @param {any} reader An open Arrow `RecordBatchReader`.
   * @param {(error: Error) => Error} convertError
   */
  constructor(reader, convertError) {
    this.reader = reader;
    this.convertError = convertError;
    /** @type {string[]} */
    this.columns = reader.schema.fields.map((/** @type {any} */ field) => field.name);
  }

  /**
   * Return the first `limit` rows, and whether there are more.
   * @param {number} limit
   */
  async fetchRows(limit) {
    while (!this.#isExhausted && this.#rows.length <= limit) {
      const { done, value } = await this.reader.next().catch((/** @type {Error} */ error) => {
        throw this.convertError(error);
      });
      if (done) this.#isExhausted = true;
      else this.#appendBatch(value);
    }
    return { rows: this.#rows.slice(0, limit), hasMore: this.#rows.length > limit };
  }

  /** @param {any} batch */
  #appendBatch(batch) {
    const columns = this.columns.map((_, index) => [...batch.getChildAt(index)]);
    for (let row = 0; row < batch.numRows; row++)
      this.#rows.push(columns.map((column) => (column[row] === null ? null : String(column[row]))));
  }
}
