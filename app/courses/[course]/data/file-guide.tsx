const TOOLS = [
  ['Google Forms', 'Responses, then ⋮, then Download responses (.csv)'],
  ['Microsoft Forms', 'Responses, then Open results in Excel'],
  ['Moodle', 'Results, then Responses. Tick question text and right answer'],
  ['Canvas', 'Quiz Statistics or Reports, then Student Analysis'],
  ['Blackboard', 'The test’s column in the Grade Center, then Download Results, by user'],
  ['ZipGrade', 'The CSV in Full Format, with student responses'],
  ['Gradescope', 'Review Grades of a bubble sheet, then Download Responses'],
  ['Kahoot', 'Reports, then Download report'],
  ['Socrative', 'Reports, then the results as Excel'],
  ['Plickers', 'Scoresheet, then Export Data to CSV'],
];

const SAMPLES = [
  ['grid.csv', 'A row per student, a column per question, and a row headed KEY'],
  ['responses.csv', 'student, question, option'],
  ['questions.csv', 'question, correct_option; subjects and wording make the clusters much better'],
  ['labels.csv', 'question, option, misconception'],
  ['misconceptions.csv', 'misconception, description'],
];

export function FileGuide() {
  return (
    <aside className="card flex flex-col gap-3 p-4">
      <h2>Where to find the export</h2>
      <dl className="flex flex-col gap-1.5">
        {TOOLS.map(([tool, where]) => (
          <div key={tool}>
            <dt className="font-medium">{tool}</dt>
            <dd className="text-xs text-soft">{where}</dd>
          </div>
        ))}
      </dl>
      <h2 className="border-t pt-3">Or a table of your own</h2>
      <dl className="flex flex-col gap-1.5">
        {SAMPLES.map(([name, holds]) => (
          <div key={name}>
            <dt>
              <a href={`/samples/${name}`} download className="link">
                {name}
              </a>
            </dt>
            <dd className="text-xs text-soft">{holds}</dd>
          </div>
        ))}
      </dl>
      <p className="text-xs text-soft">
        Each link is a sample, with simulated students. Eedi, EdNet, ASSISTments and KDD Cup files are read as
        they are. Of any other table, Misstep asks what the columns hold.
      </p>
    </aside>
  );
}
