/** Scripts can read it, so that every open page can tell whether it is out of date. */
export const HIDE_NAMES = { name: 'misstep-hide-names', value: 'yes' };
