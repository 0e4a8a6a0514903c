/** Noise acts on a whole page alike. This holds that all measures of one effect lie near each other, and near zero. */
export class Consensus {
  private highest = -Infinity;
  private lowest = Infinity;

  constructor(private readonly limits: { size: number; spread: number }) {}

  /** Adds a measure that lies somewhere from `least` to `most`, and says whether all so far still agree. */
  admits(least: number, most: number): boolean {
    const { size, spread } = this.limits;
    this.highest = Math.max(this.highest, least);
    this.lowest = Math.min(this.lowest, most);
    return this.highest <= size && this.lowest >= -size && this.highest - this.lowest <= spread;
  }
}
