import { decodeHTMLStrict } from 'entities';

const tags = (names: string) => new RegExp(`</?(?:${names})(?:\\s+[a-z-]+=[^<>]*)?\\s*/?>`, 'gi');
const BLOCKS = tags('p|div|br|li|ul|ol|pre|table|tbody|tr|td|th|h[1-6]');
const INLINE = tags('span|strong|em|b|i|u|font|code|a');

/** The text of a cell that may hold HTML. Only known tags go: `x<3` is an answer, and x² must not become x2. */
export function plainText(cell: string): string {
  if (!/[<&]/.test(cell)) return cell;
  const text = cell
    .replace(/<(sup|sub)>([^<]*)<\/\1>/gi, (_, tag: string, inner: string) => {
      return (tag.toLowerCase() === 'sup' ? '^' : '_') + (inner.length > 1 ? `(${inner})` : inner);
    })
    .replace(/<img\s[^<>]*>/gi, (image) => {
      const about = /\salt="([^"]+)"/i.exec(image) ?? /\ssrc="([^"]+)"/i.exec(image);
      return `[image: ${about?.[1].slice(-200) ?? ''}]`;
    })
    .replace(BLOCKS, ' ')
    .replace(INLINE, '');
  return decodeHTMLStrict(text).trim();
}
