/** Exact school arithmetic, in which any step can be swapped for a faulty one. */

/** A number as it is written, not cancelled down: 2.50 is 250 over 100. */
export interface Ratio {
  top: number;
  bottom: number;
}

export type Operator = '+' | '-' | '×' | '÷';
type Operation = (a: Ratio, b: Ratio) => Ratio;

export interface Procedure extends Record<Operator, Operation> {
  square: (a: Ratio) => Ratio;
  /** Operators of a higher rank are worked first; equals go from left to right. */
  rank: Record<Operator, number>;
  seesBrackets: boolean;
}

export const ratio = (top: number, bottom = 1): Ratio => ({ top, bottom });
export const negate = (a: Ratio) => ratio(-a.top, a.bottom);
export const flip = (a: Ratio) => ratio(a.bottom * Math.sign(a.top), Math.abs(a.top));
export const equal = (a: Ratio, b: Ratio) => a.top * b.bottom === b.top * a.bottom;

export const CORRECT: Procedure = {
  '+': (a, b) => ratio(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom),
  '-': (a, b) => CORRECT['+'](a, negate(b)),
  '×': (a, b) => ratio(a.top * b.top, a.bottom * b.bottom),
  '÷': (a, b) => CORRECT['×'](a, flip(b)),
  square: (a) => CORRECT['×'](a, a),
  rank: { '+': 1, '-': 1, '×': 2, '÷': 2 },
  seesBrackets: true,
};

/** Works out an expression such as "30 - 2 × (3 + 4²)". Operators have spaces around them; a sign has none. */
export function calculate(expression: string, fault: Partial<Procedure> = {}): Ratio {
  const method = { ...CORRECT, ...fault };
  const written = method.seesBrackets ? expression : expression.replace(/[()]/g, '');
  const tokens = [...(written.match(/-?\d[\d./]*|\S/g) ?? [])];

  function operand(): Ratio {
    const token = tokens.shift() ?? '';
    const value = token === '(' ? operations(0) : numberOf(token);
    if (token === '(') tokens.shift();
    if (tokens[0] !== '²') return value;
    tokens.shift();
    return method.square(value);
  }

  function operations(above: number): Ratio {
    let value = operand();
    while (tokens[0] in method.rank && method.rank[tokens[0] as Operator] > above) {
      const operator = tokens.shift() as Operator;
      value = method[operator](value, operations(method.rank[operator]));
    }
    return value;
  }

  return operations(0);
}

function numberOf(token: string): Ratio {
  const [top, bottom = '1'] = token.split('/');
  const [whole, decimals = ''] = top.split('.');
  return ratio(Number(whole + decimals), Number(bottom) * 10 ** decimals.length);
}

export function lowestTerms({ top, bottom }: Ratio): Ratio {
  const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));
  const divisor = gcd(top, bottom);
  return ratio(top / divisor, bottom / divisor);
}
