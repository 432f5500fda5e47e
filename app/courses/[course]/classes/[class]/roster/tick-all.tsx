'use client';

export function TickAll() {
  return (
    <input
      type="checkbox"
      aria-label="Tick everyone on this page"
      onChange={({ currentTarget: { form, checked } }) =>
        form?.querySelectorAll<HTMLInputElement>('[name=student]').forEach((box) => (box.checked = checked))
      }
    />
  );
}
