import { CORRECT, flip, negate, ratio, type Procedure, type Ratio } from './arithmetic';

/** The demo's questions, written for this project, and the faulty rules that give their wrong options. */
export interface Topic {
  subject: string;
  notation: 'fraction' | 'decimal';
  /** Ways of asking, used in turn; `#` stands for the expression. */
  prompts: string[];
  expressions: string[];
  /** By the name of the misconception. */
  rules: Record<string, Partial<Procedure>>;
}

const { '+': add, '-': subtract, '×': multiply } = CORRECT;
const negative = (a: Ratio) => a.top < 0;
const size = (a: Ratio) => ratio(Math.abs(a.top), a.bottom);

/** One faulty way of combining two numbers, used for adding and, with the sign turned, for subtracting. */
function addingAndSubtracting(combine: (a: Ratio, b: Ratio, sign: number) => Ratio): Partial<Procedure> {
  return { '+': (a, b) => combine(a, b, 1), '-': (a, b) => combine(a, b, -1) };
}

/** Works the digits before and after the point as two separate whole numbers. */
function eachSideOfThePoint(operation: (a: number, b: number) => number) {
  return (a: Ratio, b: Ratio) => {
    const whole = operation(Math.floor(a.top / a.bottom), Math.floor(b.top / b.bottom));
    const digits = String(operation(a.top % a.bottom, b.top % b.bottom));
    return ratio(Number(`${whole}${digits}`), 10 ** digits.length);
  };
}

export const TOPICS: Topic[] = [
  {
    subject: 'Order of operations',
    notation: 'decimal',
    prompts: ['Work out #.', 'What is the value of #?', 'Calculate #.'],
    expressions: [
      '20 - 3 × (4 + 1) + 2',
      '2 + 3 × (4² - 6)',
      '30 - 2 × (3 + 4) + 1',
      '25 - 2 × (9 - 3) + 4',
      '40 - (5² - 9) + 3',
      '4 + 2 × (1 + 3²)',
      '36 - 12 ÷ (4 + 2) + 5',
      '50 - (4 + 2) × 3 + 7',
      '7 + 3 × (5² - 4)',
      '60 - 2 × 3² + 4',
      '25 - (8 - 3) + 3²',
      '24 - 12 ÷ (6 - 2) + 1',
      '45 - 4 × (7 - 2) + 6',
      '80 - 6² ÷ 4 + 1',
      '6 + (10 - 4² ÷ 2) × 3',
    ],
    rules: {
      'Works from left to right, whatever the operations': { rank: { '+': 1, '-': 1, '×': 1, '÷': 1 } },
      'Ignores brackets': { seesBrackets: false },
      'Always adds before subtracting': { rank: { '-': 1, '+': 2, '×': 3, '÷': 3 } },
      'Doubles instead of squaring': { square: (a) => add(a, a) },
    },
  },
  {
    subject: 'Negative numbers',
    notation: 'decimal',
    prompts: ['Calculate #.', 'Work out #.', 'Which of these is equal to #?'],
    expressions: [
      '-7 + (-2) - (-3)',
      '-8 + (-5) + 2',
      '(-4) × (-3) - (-5) + (-1)',
      '-9 + 4 + (-2)',
      '(-2) × (-5) + (-3) - (-4)',
      '5 - (-6) × (-2) + (-3)',
      '-3 + (-8) - (-4)',
      '(-20) ÷ (-4) + (-1) - (-7)',
      '-12 + 5 - (-3) + (-1)',
      '-9 + (-3) + 4 - (-1)',
      '(-18) ÷ (-3) - (-10) + (-2)',
      '-2 + (-7) + 6',
      '(-5) × (-6) + (-4) - (-9)',
      '-11 + 6 + (-4) - (-2)',
      '-5 + (-9) - (-2) × (-4)',
    ],
    rules: {
      'Subtracts a negative as if it were positive': { '-': (a, b) => subtract(a, size(b)) },
      'Thinks two negatives make a positive when adding': {
        '+': (a, b) => (negative(a) && negative(b) ? size(add(a, b)) : add(a, b)),
      },
      'Thinks multiplying or dividing two negatives gives a negative': {
        '×': (a, b) => (negative(a) && negative(b) ? negate(multiply(a, b)) : multiply(a, b)),
        '÷': (a, b) => (negative(a) && negative(b) ? negate(multiply(a, flip(b))) : multiply(a, flip(b))),
      },
      'Adding to a negative, counts away from zero': {
        '+': (a, b) => (negative(a) && !negative(b) ? subtract(a, b) : add(a, b)),
      },
      'Adds a negative as if it were positive': { '+': (a, b) => add(a, size(b)) },
    },
  },
  {
    subject: 'Fractions',
    notation: 'fraction',
    prompts: ['Work out #. Give your answer in its simplest form.', 'What is # in its simplest form?'],
    expressions: [
      '1/2 + 1/3',
      '2/3 ÷ 3/5',
      '2/5 + 1/4',
      '3/4 ÷ 2/5',
      '4/5 - 1/3',
      '1/2 ÷ 3/7',
      '3/7 + 1/2',
      '5/6 ÷ 2/3',
      '7/8 - 1/3',
      '2/9 ÷ 3/4',
      '1/4 + 2/3',
      '3/8 ÷ 4/5',
      '6/7 - 1/4',
      '4/7 ÷ 2/3',
      '2/9 + 3/5',
    ],
    rules: {
      'Adds or subtracts the numerators and the denominators': addingAndSubtracting((a, b, sign) =>
        ratio(a.top + sign * b.top, a.bottom + sign * b.bottom),
      ),
      'Finds a common denominator but leaves the numerators unchanged': addingAndSubtracting((a, b, sign) =>
        ratio(a.top + sign * b.top, a.bottom * b.bottom),
      ),
      'Keeps the larger denominator': addingAndSubtracting((a, b, sign) =>
        ratio(a.top + sign * b.top, Math.max(a.bottom, b.bottom)),
      ),
      'Divides fractions by multiplying them': { '÷': multiply },
      'Turns over the first fraction when dividing': { '÷': (a, b) => multiply(flip(a), b) },
      'Turns over both fractions when dividing': { '÷': (a, b) => multiply(flip(a), flip(b)) },
    },
  },
  {
    subject: 'Decimals',
    notation: 'decimal',
    prompts: ['Without a calculator, work out #.', 'What is #?', 'Calculate #.'],
    expressions: [
      '2.7 + 1.45',
      '2.3 × 1.2',
      '3.68 + 2.5',
      '1.5 × 3.4',
      '4.9 + 0.36',
      '0.7 × 2.6',
      '5.75 + 3.8',
      '3.2 × 2.4',
      '1.6 + 6.57',
      '1.25 × 2.3',
      '12.4 + 3.83',
      '4.5 × 1.3',
      '7.29 + 1.9',
      '2.8 × 0.4',
      '8.5 + 4.64',
    ],
    rules: {
      'Treats the digits after the point as a separate whole number': {
        '+': eachSideOfThePoint((a, b) => a + b),
        '×': eachSideOfThePoint((a, b) => a * b),
      },
      'Lines up the last digits instead of the decimal points': {
        '+': (a, b) => ratio(a.top + b.top, Math.max(a.bottom, b.bottom)),
      },
      'Does not carry across the decimal point': {
        '+': (a, b) => {
          const carries =
            (a.top % a.bottom) * b.bottom + (b.top % b.bottom) * a.bottom >= a.bottom * b.bottom;
          return subtract(add(a, b), ratio(+carries));
        },
      },
      'Gives a product only as many decimal places as one factor': {
        '×': (a, b) => ratio(a.top * b.top, Math.max(a.bottom, b.bottom)),
      },
      'Multiplies the digits and never puts the point back': { '×': (a, b) => ratio(a.top * b.top) },
    },
  },
];
