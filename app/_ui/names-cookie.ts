/** Scripts can read this cookie, so that every open page can tell when "Hide names" has been switched. */
export const HIDE_NAMES = { name: 'misstep-hide-names', value: 'yes' };
