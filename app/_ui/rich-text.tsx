import katex from 'katex';

/** Inline maths, display maths, or a Markdown image. */
const MARKUP = /(\\\(.+?\\\)|\\\[.+?\\\]|!\[[^\]]*\]\([^)]*\))/s;

/** A user's text with its maths typeset. All else stays text, and an image is described, never fetched. */
export function RichText({ text }: { text: string }) {
  return (
    <span className="rich min-w-0">
      {/* Splitting on a group puts the markup at the odd places. */}
      {text.split(MARKUP).map((piece, i) => (i % 2 === 0 ? piece : <Markup key={i} source={piece} />))}
    </span>
  );
}

function Markup({ source }: { source: string }) {
  if (source.startsWith('!')) {
    const description = source.slice(2, source.indexOf(']'));
    return <span className="text-soft italic">[Image{description && `: ${description}`}]</span>;
  }
  const html = typeset(source.slice(2, -2), source.startsWith('\\['));
  return html ? <span dangerouslySetInnerHTML={{ __html: html }} /> : source;
}

/** KaTeX escapes its input and, untrusted, makes no links or images. Undefined for bad LaTeX. */
function typeset(latex: string, displayMode: boolean): string | undefined {
  try {
    return katex.renderToString(latex, { displayMode, trust: false, strict: false, maxSize: 10 });
  } catch {
    return undefined;
  }
}
