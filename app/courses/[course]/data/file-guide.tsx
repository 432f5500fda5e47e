const FILES = [
  {
    name: 'responses.csv',
    holds: 'Which option each student chose.',
    columns: 'student, question, option',
    optional: 'timestamp, order, class',
  },
  {
    name: 'questions.csv',
    holds: 'The key. Subjects and wording make the clusters much better.',
    columns: 'question, correct_option',
    optional: 'subjects, text, option_A, option_B…',
  },
  {
    name: 'labels.csv',
    holds: 'Errors that are already named, if any.',
    columns: 'question, option, misconception',
  },
  {
    name: 'misconceptions.csv',
    holds: 'What each named error is, and how to teach against it.',
    columns: 'misconception, description',
    optional: 'teaching_note, subjects, archived',
  },
];

export function FileGuide() {
  return (
    <section className="card flex flex-col gap-3 p-4">
      <h2>What to upload</h2>
      {FILES.map(({ name, holds, columns, optional }) => (
        <div key={name} className="flex flex-col items-start gap-0.5">
          <a href={`/samples/${name}`} download className="link">
            {name}
          </a>
          <p className="text-soft">{holds}</p>
          <code>{columns}</code>
          {optional && <p className="text-xs text-soft">Optional: {optional}</p>}
        </div>
      ))}
      <p className="text-xs text-soft">Each link is a small sample, with simulated students.</p>
    </section>
  );
}
