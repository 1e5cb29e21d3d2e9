// `node yuka.cjs SIDE STEPS`, with `x y vx vy` for each bird. Prints the seconds and the mean number of neighbours.

const { CellSpacePartitioning, EntityManager, SteeringBehavior, Vector3, Vehicle } = require("yuka");

const VISION = 15;
const [side, steps] = process.argv.slice(2).map(Number);
const numbers = require("node:fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
// A query tests every cell, so few and large ones are quickest.
const cells = Math.round(Math.pow(numbers.length / 4, 0.25) * 2);
// Yuka takes cell 0 to mean "not indexed", so a spare column on the left keeps the birds out of it.
const [left, top] = [(side / cells - side) / 2, -side / 2];
const centre = new Vector3();
const candidates = [];
let sightings = 0;

/** @param {number} along @returns {number} The shift of the second query that a seam calls for, or 0. */
const seamShift = (along) => (along < VISION ? side : along > side - VISION ? -side : 0);

class Flocking extends SteeringBehavior {
  /** @param {Vehicle} bird @param {Vector3} force @returns {Vector3} */
  calculate(bird, force) {
    const { position, velocity } = bird;
    const across = seamShift(position.x - left);
    const down = seamShift(position.z - top);
    let x = 0;
    let z = 0;
    let count = 0;
    // Counted loops and plain numbers, since lists that are made or walked here cost a tenth of the time.
    for (let copy = 0; copy < 4; copy++) {
      const isAcross = copy & 1;
      const isDown = copy >> 1;
      if ((isAcross && !across) || (isDown && !down)) continue;
      const centreX = position.x + isAcross * across;
      const centreZ = position.z + isDown * down;
      bird.manager.spatialIndex.query(centre.set(centreX, 0, centreZ), VISION, candidates);
      for (let at = 0; at < candidates.length; at++) {
        const other = candidates[at];
        const dx = other.position.x - centreX;
        const dz = other.position.z - centreZ;
        const squared = dx * dx + dz * dz;
        if (squared <= VISION * VISION && other !== bird) {
          const pull = squared < 1 ? 0.015 : 0.03;
          x += pull * dx + 0.05 * other.velocity.x;
          z += pull * dz + 0.05 * other.velocity.z;
          count += 1;
        }
      }
    }
    sightings += count;
    return force.set(x, 0, z).divideScalar(Math.max(count, 1)).add(velocity).normalize().sub(velocity);
  }
}

class Bird extends Vehicle {
  /** @param {number} dt @returns {Bird} */
  update(dt) {
    super.update(dt);
    this.position.x -= side * Math.floor((this.position.x - left) / side);
    this.position.z -= side * Math.floor((this.position.z - top) / side);
    return this;
  }
}

/** @param {number} count @returns {number} The seconds that this many steps take. */
function fly(count) {
  const [manager, flocking] = [new EntityManager(), new Flocking()];
  manager.spatialIndex = new CellSpacePartitioning(side + side / cells, 1, side, cells + 1, 1, cells);
  for (let at = 0; at < numbers.length; at += 4) {
    const bird = new Bird();
    bird.position.set(left + numbers[at], 0, top + numbers[at + 1]);
    bird.velocity.set(numbers[at + 2], 0, numbers[at + 3]);
    bird.updateOrientation = false;
    bird.steering.add(flocking);
    manager.add(bird);
    // Otherwise a bird is indexed only after its first move.
    manager._indexMap.set(bird, manager.spatialIndex.updateEntity(bird));
  }
  sightings = 0;
  const began = performance.now();
  for (let step = 0; step < count; step++) manager.update(1);
  return (performance.now() - began) / 1000;
}

fly(20); // for the JIT
console.log(fly(steps), sightings / (steps * numbers.length / 4));
