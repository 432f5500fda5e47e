import fc from 'fast-check';

/** The ways in which a table is saved as text. An encoding comes with whether it has a byte order mark. */
export const TEXT_FORMS = {
  delimiter: fc.constantFrom(',', ';', '\t'),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  encoding: fc.constantFrom(
    ['utf8', false],
    ['utf8', true],
    ['utf16le', true],
    ['utf16be', true],
    ['windows-1252', false],
  ),
};
