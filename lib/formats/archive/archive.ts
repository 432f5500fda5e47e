// course.zip: a whole course as the dashboard exports it. docs/backups.md lists its files.
import { InputError } from '@/lib/data/input-error';
import { allBytes, type InputFile } from '@/lib/formats/containers/bytes';
import { possibleHeaders } from '@/lib/formats/tables/header';
import { Table } from '@/lib/formats/tables/table';

export const DATABASE = 'course.db';
const MANIFEST = 'course.json';
const TABLES = ['responses.csv', 'questions.csv', 'labels.csv', 'misconceptions.csv'];

export class Archive {
  private constructor(
    /** The prefix of its files' names. */
    private readonly folder: string,
    /** Its files, by their paths inside the archive. */
    readonly files: Map<string, InputFile>,
  ) {}

  /** Finds the archives among unpacked files. Format 1 has no database, and is recognised by its records. */
  static among(files: readonly InputFile[]): Archive[] {
    const folders = files.flatMap(({ name }) =>
      /(^|[/\\])course\.json$/.test(name) ? name.slice(0, -MANIFEST.length) : [],
    );
    return [...new Set(folders)].flatMap((folder) => {
      const inside = files.filter(({ name }) => name.startsWith(folder));
      const parts = new Map(
        inside.map((file) => [file.name.slice(folder.length).replaceAll('\\', '/'), file]),
      );
      const isArchive = parts.has(DATABASE) || parts.has('records/students.json');
      return isArchive ? new Archive(folder, parts) : [];
    });
  }

  /** The name of the zip file, or of the folder that it was unpacked to. */
  get name(): string {
    return this.folder.slice(0, -1) || MANIFEST;
  }

  get tables(): InputFile[] {
    return TABLES.flatMap((path) => this.files.get(path) ?? []);
  }

  /** Whether a file belongs to the archive, and was not put beside its files later. */
  owns({ name }: InputFile): boolean {
    const path = name.startsWith(this.folder) ? name.slice(this.folder.length) : '';
    return [DATABASE, MANIFEST, ...TABLES].includes(path) || /^(images|records|results)[/\\]/.test(path);
  }

  file(path: string): InputFile {
    const file = this.files.get(path);
    if (!file) throw new InputError(`${this.name}: ${path} is missing from it. Export the course again.`);
    return file;
  }

  table(path: string): Table {
    const file = this.file(path);
    for (const header of possibleHeaders(file))
      return Object.assign(new Table(file, header), { mayHaveFooters: false });
    throw new InputError(`${file.name}: the file is empty.`);
  }

  json(path: string): unknown {
    const file = this.file(path);
    try {
      return JSON.parse(new TextDecoder().decode(allBytes(file.bytes)));
    } catch (error) {
      throw new InputError(`${file.name}: the file is damaged. Export the course again.`, { cause: error });
    }
  }
}
