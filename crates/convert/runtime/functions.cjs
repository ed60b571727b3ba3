// Sine, cosine, arc tangent and power, to the same last bit as Clixtalk's, which a platform's own do not promise.
// The methods and coefficients are those of Sun's fdlibm. The order of the operations matters.

const SINE = [
  -0.16666666666666632, 0.00833333333332249, -0.0001984126982985795, 2.7557313707070068e-6,
  -2.5050760253406863e-8, 1.58969099521155e-10,
];
const COSINE = [
  0.0416666666666666, -0.001388888888887411, 2.480158728947673e-5, -2.7557314351390663e-7,
  2.087572321298175e-9, -1.1359647557788195e-11,
];
const QUARTER = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487111665e-21];
const QUARTER_REST = [6.077100506506192e-11, 2.0222662487959506e-21, 8.4784276603689e-32];
const ATAN_EVEN = [
  0.3333333333333293, 0.14285714272503466, 0.09090887133436507, 0.06661073137387531, 0.049768779946159324,
  0.016285820115365782,
];
const ATAN_ODD = [
  -0.19999999999876483, -0.11111110405462356, -0.0769187620504483, -0.058335701337905735,
  -0.036531572744216916,
];
const ANGLE = [0.4636476090008061, Math.PI / 4, 0.982793723247329, Math.PI / 2];
const ANGLE_REST = [
  2.2698777452961687e-17, 3.061616997868383e-17, 1.3903311031230998e-17, 6.123233995736766e-17,
];
const LOG = [
  0.5999999999999946, 0.4285714285785502, 0.33333332981837743, 0.272728123808534, 0.23066074577556175,
  0.20697501780033842,
];
const EXP = [
  0.16666666666666602, -0.0027777777777015593, 6.613756321437934e-5, -1.6533902205465252e-6,
  4.1381367970572385e-8,
];
/** The high words of the last angles before 1½, 2½… quarter turns, and of 1, 2… quarter turns. */
const OCTANTS = [0x3fe921fb, 0x4002d97c, 0x400f6a7a, 0x4015fdbc, 0x401c463b];
const AXES = [0x3ff921fb, 0x400921fb, 0x4012d97c, 0x401921fb];
const PLACES = 1400n;

/** @typedef {(x: number) => number} Unary */

const bits = new DataView(new ArrayBuffer(8));

/** The high word, with no sign. @type {Unary} */
function high(x) {
  bits.setFloat64(0, x);
  return bits.getUint32(0) & 0x7fffffff;
}

/** With its low word cleared, so that a product of two is exact. @type {Unary} */
function head(x) {
  bits.setFloat64(0, x);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** @type {Unary} */
function ofHigh(word) {
  bits.setBigUint64(0, BigInt(word) << 32n);
  return bits.getFloat64(0);
}

/** @type {(x: number, exponent: number) => number} */
const scaled = (x, exponent) =>
  x * ofHigh((1023 + (exponent >> 1)) << 20) * ofHigh((1023 + exponent - (exponent >> 1)) << 20);
/** @type {(terms: number[], x: number) => number} */
const series = (terms, x) => terms.reduceRight((sum, term) => term + x * sum);
/** @type {Unary} */
const signOf = (x) => (x < 0 || Object.is(x, -0) ? -1 : 1);

/** atan(1/n), with so many binary `PLACES`. @type {(n: bigint) => bigint} */
function arccot(n) {
  let sum = 0n;
  for (let term = (1n << PLACES) / n, odd = 1n; term; term /= -n * n, odd += 2n) sum += term / odd;
  return sum;
}

/** @type {bigint | undefined} */
let quarter;

/** An angle above π/4 as quarter turns, and what is left in two parts. @type {(x: number) => number[]} */
function reduced(x) {
  const word = high(x);
  if (word >= 0x413921fb) {
    quarter ??= 8n * arccot(5n) - 2n * arccot(239n);
    const exact = x < 2 ** 53 ? BigInt(x * 2 ** 32) << (PLACES - 32n) : BigInt(x) << PLACES;
    const turns = (exact + quarter / 2n) / quarter;
    const left = (exact - turns * quarter) >> (PLACES - 300n);
    return [
      Number(turns & 3n),
      scaled(Number(left), -300),
      scaled(Number(left - BigInt(Number(left))), -300),
    ];
  }
  const near = AXES.includes(word) ? -1 : OCTANTS.findIndex((last) => word <= last);
  const turns = near > 0 ? near : x * (2 / Math.PI) + 1.5 * 2 ** 52 - 1.5 * 2 ** 52;
  let [left, rest] = [x - turns * QUARTER[0], turns * QUARTER_REST[0]];
  for (
    let part = 1;
    near < 0 && part < 3 && (word >> 20) - (high(left - rest) >> 20) > 33 * part - 17;
    part++
  ) {
    const more = turns * QUARTER[part];
    [left, rest] = [left - more, turns * QUARTER_REST[part] - (left - (left - more) - more)];
  }
  return [turns, left - rest, left - (left - rest) - rest];
}

/** The sine of an angle that is at least 0, so many quarter turns on. @type {(angle: number, ahead: number) => number} */
function wave(angle, ahead) {
  if (!Number.isFinite(angle)) return NaN;
  const isSmall = high(angle) <= OCTANTS[0];
  const [turns, x, tail] = isSmall ? [0, angle, 0] : reduced(angle);
  const [square, sign] = [x * x, (turns + ahead) & 2 ? -1 : 1];
  const [cube, fourth] = [square * x, square * square];
  if ((turns + ahead) & 1) {
    const rest =
      square * series(COSINE.slice(0, 3), square) + fourth * fourth * series(COSINE.slice(3), square);
    const first = 1 - square / 2;
    return sign * (first + (1 - first - square / 2 + (square * rest - x * tail)));
  }
  const rest = series(SINE.slice(1, 4), square) + square * fourth * series(SINE.slice(4), square);
  if (isSmall) return x + cube * (SINE[0] + square * rest);
  return sign * (x - (square * (tail / 2 - cube * rest) - tail - cube * SINE[0]));
}

/** @type {Unary} */
const sin = (x) => (high(x) < 0x3e500000 ? x : signOf(x) * wave(Math.abs(x), 0));
/** @type {Unary} */
const cos = (x) => (high(x) < 0x3e46a09e ? 1 : wave(Math.abs(x), 1));

/** Of a slope that is at least 0. @type {Unary} */
function atan(slope) {
  if (slope >= 2 ** 66) return ANGLE[3];
  if (slope < 2 ** -27) return slope;
  const range = [7 / 16, 11 / 16, 19 / 16, 39 / 16].findLastIndex((least) => slope >= least);
  const x = [
    slope,
    (2 * slope - 1) / (2 + slope),
    (slope - 1) / (slope + 1),
    (slope - 1.5) / (1 + 1.5 * slope),
    -1 / slope,
  ][range + 1];
  const fourth = x * x * (x * x);
  const less = x * (x * x * series(ATAN_EVEN, fourth) + fourth * series(ATAN_ODD, fourth));
  return range < 0 ? x - less : ANGLE[range] - (less - ANGLE_REST[range] - x);
}

/** @type {(y: number, x: number) => number} */
function atan2(y, x) {
  if (x === 0 || y === 0 || !Number.isFinite(x) || !Number.isFinite(y)) return Math.atan2(y, x);
  const steepness = high(y) - high(x);
  if (steepness > 64 << 20) return (signOf(y) * Math.PI) / 2;
  const angle = x < 0 && steepness < -64 << 20 ? 0 : atan(Math.abs(y / x));
  return signOf(y) * (x > 0 ? angle : Math.PI - (angle - 1.2246467991473532e-16));
}

/** The binary logarithm, as a head and a rest. @type {(size: number) => number[]} */
function log2(size) {
  const isTiny = high(size) < 0x00100000;
  const word = high(isTiny ? size * 2 ** 53 : size);
  const [isNext, isMiddle] = [
    (word & 0xfffff) >= 0xbb67a,
    (word & 0xfffff) > 0x3988e && (word & 0xfffff) < 0xbb67a,
  ];
  const exponent = (word >> 20) - 1023 - (isTiny ? 53 : 0) + Number(isNext);
  const x = scaled(size, -exponent);
  const [centre, base, baseRest] = isMiddle ? [1.5, 0.5849624872207642, 1.350039202129749e-8] : [1, 0, 0];
  const inverse = 1 / (x + centre);
  const ratio = (x - centre) * inverse;
  const [top, square] = [head(ratio), ratio * ratio];
  const sum = ofHigh(((high(x) >> 1) | 0x20000000) + (isMiddle ? 0xc0000 : 0x80000));
  const bottom = inverse * (x - centre - top * sum - top * (x - (sum - centre)));
  const terms = square * square * series(LOG, square) + bottom * (top + ratio);
  const factor = head(3 + top * top + terms);
  const [large, small] = [top * factor, bottom * factor + (terms - (factor - 3 - top * top)) * ratio];
  const product = head(large + small);
  const [main, rest] = [
    0.9617967009544373 * product,
    -7.028461650952758e-9 * product + (small - (product - large)) * 0.9617966939259756 + baseRest,
  ];
  const first = head(main + rest + base + exponent);
  return [first, rest - (first - exponent - base - main)];
}

/** The same, of a number that is very near 1. @type {(size: number) => number[]} */
function log2Near(size) {
  const x = size - 1;
  const [main, rest] = [
    1.4426950216293335 * x,
    x * 1.9259629911266175e-8 - x * x * (0.5 - x * (1 / 3 - x / 4)) * Math.LOG2E,
  ];
  return [head(main + rest), rest - (head(main + rest) - main)];
}

/** 2 to the power of a sum. @type {(main: number, rest: number) => number} */
function exp2(main, rest) {
  const sum = rest + main;
  if (sum > 1024 || (sum === 1024 && rest + 8.008566259537294e-17 > sum - main)) return Infinity;
  if (sum < -1075 || (sum === -1075 && rest <= sum - main)) return 0;
  const whole = high(sum) > 0x3fe00000 ? signOf(sum) * Math.floor(Math.abs(head(sum)) + 0.5) : 0;
  const top = head(rest + (main - whole));
  const [large, small] = [
    top * 0.6931471824645996,
    (rest - (top - (main - whole))) * Math.LN2 + top * -1.904654299957768e-9,
  ];
  const x = large + small;
  const [lost, bent] = [small - (x - large), x - x * x * series(EXP, x * x)];
  return scaled(1 - ((x * bent) / (bent - 2) - (lost + x * lost) - x), whole);
}

/** @type {(base: number, exponent: number) => number} */
function power(base, exponent) {
  const size = Math.abs(base);
  const isPlain = size === 0 || size === 1 || !Number.isFinite(size) || !Number.isFinite(exponent);
  if (isPlain || exponent === 0 || (base < 0 && !Number.isInteger(exponent))) return base ** exponent;
  if ([1, -1, 2, 0.5].includes(exponent))
    return [base, 1 / base, base * base, Math.sqrt(base)][[1, -1, 2, 0.5].indexOf(exponent)];
  const [sign, isHuge] = [base < 0 && exponent % 2 ? -1 : 1, high(exponent) > 0x41e00000];
  if (isHuge && (high(exponent) > 0x43f00000 || high(size) < 0x3fefffff || high(size) > 0x3ff00000)) {
    return sign * (size > 1 === exponent > 0 ? Infinity : 0);
  }
  const [first, rest] = isHuge ? log2Near(size) : log2(size);
  return sign * exp2(head(exponent) * first, (exponent - head(exponent)) * first + exponent * rest);
}

module.exports = { atan2, cos, power, sin };
