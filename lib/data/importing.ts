// What the readers of files and the database tell each other.
import type { Replies } from './asks';

/** Who a file says that a student is. */
export interface Person {
  /** Absent where there is only an id. */
  name?: string;
  /** Each is `source:value`. The source is `email`, `id` for one that the school gave, or the tool that gave it. */
  ids: string[];
}

/** A student whom the course holds, and whom the uploader may add responses to. */
export interface KnownStudent {
  record: number;
  /** Shared by records that have been merged. */
  student: number;
  aliases: Person[];
  className?: string;
  /** Absent for one whose name the uploader may not learn. */
  label?: string;
}

export interface ReadContext {
  replies?: Replies;
  onProgress?: (fraction: number) => void;
  /** Absent on the command line. */
  course?: {
    students: KnownStudent[];
    /** `open` to the uploader. `filedAs` is what files call a class that has been renamed. */
    classes: { name: string; filedAs: string | null; open: boolean }[];
    /** Students in no class would be out of the uploader's sight. */
    needsClass: boolean;
    /** The places of the questions whose key this upload cannot change. */
    fixedKeys: Set<number>;
  };
}

/** A file that was read, or several of one layout from one folder or archive. */
export interface FileSummary {
  name: string;
  kind: string;
  layout: string;
  rows: number;
}
