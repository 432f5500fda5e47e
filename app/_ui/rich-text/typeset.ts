import katex from 'katex';

/** No formula in Eedi's bank has more than 170 characters. */
const LONGEST_FORMULA = 1000;
/** The largest size or offset of any part of a formula. KaTeX's `maxSize` limits neither negative lengths nor sums. */
const MOST_EMS = 40;

const REFUSED = [
  // A few short macros can expand to megabytes. The one that is allowed only spaces an array's rows.
  /\\(?:[gex]?def|(?:future)?let|(?:re)?newcommand|providecommand)(?![a-z])(?!\{?\\arraystretch\}?\{[\d.]{1,4}\})/,
  // This environment makes any number of columns on request, and a command inside a name could disguise it.
  /\\begin(?![a-z])(?!\s*\{[A-Za-z]+\*?\})/,
  /\\begin\s*\{align(?:ed)?at\*?\}(?!\s*\{\d\})/,
  // These write to the server's log.
  /\\(?:show|(?:err)?message)(?![a-z])/,
  // With `trust` off, KaTeX would drop the content of these commands.
  /\\(?:href|url|includegraphics|html[A-Z])/,
];

/** A formula as HTML, in which KaTeX has escaped all input. Undefined if it is to be shown as it was written. */
export function typeset(latex: string, displayMode: boolean): string | undefined {
  if (latex.length > LONGEST_FORMULA || REFUSED.some((command) => command.test(latex))) return undefined;
  // People write % for per cent, which LaTeX reads as the start of a comment, and ___ for a blank.
  const meant = latex.replace(/\\.|%|_{2,}/gs, (token) =>
    token === '%' ? '\\%' : token.startsWith('_') ? '\\underline{\\qquad}' : token,
  );
  try {
    const html = katex.renderToString(meant, { displayMode, trust: false, strict: false, maxSize: 10 });
    const lengths = [...html.matchAll(/(?:height|top|vertical-align|margin-\w+):-?([\d.e+]+)em/g)];
    return lengths.every(([, ems]) => Number(ems) <= MOST_EMS) ? html : undefined;
  } catch {
    return undefined;
  }
}
