/** What the launcher's gate tells the pages. It overwrites whatever a visitor sends under these names. */
export const GATE_HEADERS = {
  /** The visitor's network address. */
  client: 'x-misstep-client',
  /** Where to return after signing in. Empty for a request that is not for a page. */
  page: 'x-misstep-page',
  /** The start of a link to this dashboard. */
  origin: 'x-misstep-origin',
};
