/** Empty where the form has no such text. */
export function textIn(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value : '';
}

export function personIn(form: FormData) {
  return {
    name: textIn(form, 'name'),
    email: textIn(form, 'email'),
    administrator: form.has('administrator'),
  };
}
