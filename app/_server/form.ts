/** Empty where the form has no such text. */
export function textIn(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value : '';
}

export function personIn(form: FormData, prefix = '') {
  return {
    name: textIn(form, `${prefix}name`),
    email: textIn(form, `${prefix}email`),
    administrator: form.has(`${prefix}administrator`),
  };
}
