/** Where the holes of a board lie, in pixels. Streets run to and fro, so lanes change places at each turn. */

const LANE = 9.5;
/** The room above each street, for its numbers. */
const VERGE = 12;
const RIM = 6;
/** The gap between two groups of five, in holes. */
const GAP = 0.6;
const SHORTEST_STREET = 30;
/** With holes this far apart, another street would be no easier to read. */
const ROOMY_HOLE = 9;

export class Track {
  /** @param {{target: number, sides: number}} rules @param {number} width @param {number} tallest */
  constructor({ target, sides }, width, tallest) {
    this.target = target;
    this.sides = sides;
    this.width = width;
    /** How much larger than on a phone everything is. */
    this.scale = Math.min(Math.max(width / 640, 1), 1.35);
    this.lane = LANE * this.scale;
    this.pitch = (sides * LANE + VERGE) * this.scale;
    this.end = (this.pitch + sides * this.lane) / 2 + 4;
    const holes = target - 1;
    const streets = Math.min(
      Math.floor((tallest - RIM) / this.pitch),
      Math.ceil(holes / SHORTEST_STREET),
      Math.ceil((holes * ROOMY_HOLE * (1 + GAP / 5)) / (width - 2 * this.end)),
    );
    this.streets = Math.max(2, streets);
    this.perStreet = Math.ceil(holes / this.streets / 5) * 5;
    this.hole = (width - 2 * this.end) / (this.perStreet + (this.perStreet / 5 - 1) * GAP);
    this.height = this.streets * this.pitch + RIM + 2;
  }

  /** Holes 0 and -1 are the start, and all lanes share the last. @param {number} hole @param {number} lane */
  at(hole, lane = (this.sides - 1) / 2) {
    const last = hole >= this.target;
    const street = Math.max(0, Math.floor((Math.min(hole, this.target - 1) - 1) / this.perStreet));
    const along = hole - 1 - street * this.perStreet;
    let x = this.end + this.hole * (along + 0.5 + GAP * Math.floor(along / 5));
    if (hole < 1) x = this.end * (hole ? 0.3 : 0.7);
    if (last) x = this.width - this.end / 2;
    const across = last ? 0 : (lane - (this.sides - 1) / 2) * this.lane;
    const y = 2 + (street + 1) * this.pitch - (this.sides * this.lane) / 2;
    const heading = street % 2 ? -1 : 1;
    return { x: heading < 0 ? this.width - x : x, y: y + heading * across, heading };
  }

  /** @param {number} lane */
  path(lane) {
    let { x, y } = this.at(1, lane);
    let path = `M${x} ${y}`;
    for (let street = 1; street < this.streets; street++) {
      const next = this.at(street * this.perStreet + 1, lane);
      const radius = (next.y - y) / 2;
      path += `H${next.x}A${radius} ${radius} 0 0 ${street % 2} ${next.x} ${next.y}`;
      y = next.y;
    }
    return `${path}H${this.at(this.target - 1, lane).x}`;
  }
}
