import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { sum } from 'd3-array';
import { fileTypeFromBuffer } from 'file-type';
import yauzl from 'yauzl';
import { InputError } from '@/lib/data/input-error';
import { fileTooLarge, LIMITS } from '@/lib/formats/limits';
import { count } from '@/lib/formats/wording';
import { piecesOf, type Bytes, type InputFile, type Spool } from './bytes';

interface OpenedFiles {
  tables: InputFile[];
  images: InputFile[];
}

/** What operating systems and editors leave in folders and archives. */
export const CLUTTER = /(^|[/\\])(\.[^/\\.][^/\\]*|~\$[^/\\]*|__MACOSX([/\\].*)?|Thumbs\.db|desktop\.ini)$/i;
const IMAGES = ['png', 'jpg', 'gif', 'webp'];

/** Opens archives and workbooks, whatever they are called, down to text tables and images. */
export async function openContainers(files: readonly InputFile[], spool: Spool): Promise<OpenedFiles> {
  const opener = new Opener(spool);
  for (const file of files) await opener.open(file, 0);
  return opener.found;
}

class Opener {
  readonly found: OpenedFiles = { tables: [], images: [] };
  private unpackedBytes = 0;

  constructor(private readonly spool: Spool) {}

  async open(file: InputFile, depth: number): Promise<void> {
    if (file.bytes.length > LIMITS.fileBytes) throw fileTooLarge(file.name);
    const { ext = '' } = (await fileTypeFromBuffer(file.bytes.subarray(0, 32))) ?? {};
    if (ext === 'cfb' && !file.within) {
      throw new InputError(
        `${file.name}: this is an old .xls workbook, or one with a password. Save it as .xlsx without one.`,
      );
    }
    if (ext !== 'gz' && ext !== 'zip') {
      // A table's header may begin with "GIF", but only an image continues with a control character.
      const image = IMAGES.includes(ext) && file.bytes.subarray(0, 32).some((byte) => byte < 9);
      this.found[image ? 'images' : 'tables'].push(file);
      return;
    }
    if (depth === LIMITS.nesting)
      throw new InputError(`${file.name}: archives may lie ${LIMITS.nesting} deep at most. Unpack it first.`);
    const inner = await (ext === 'gz' ? this.gunzip(file) : this.unzip(file)).catch((error: unknown) => {
      // A full disk is not the file's fault.
      if (error instanceof InputError || (error as NodeJS.ErrnoException).syscall) throw error;
      const cause = 'this archive or workbook is damaged, or has a password. Download or save it again.';
      throw new InputError(`${file.name}: ${cause}`, { cause: error });
    });
    for (const each of inner) await this.open(each, depth + 1);
  }

  private async gunzip(file: InputFile): Promise<InputFile[]> {
    const start = this.spool.size;
    await pipeline(piecesOf(file.bytes), createGunzip({ chunkSize: 1 << 18 }), async (pieces) => {
      for await (const piece of pieces as AsyncIterable<Buffer>) {
        this.allow(file, piece.length, this.spool.size + piece.length - start);
        if (this.spool.size - start > LIMITS.fileBytes) throw fileTooLarge(file.name);
        this.spool.append(piece);
      }
    });
    return [{ ...file, name: file.name.replace(/\.gz$/i, ''), bytes: this.spool.part(start) }];
  }

  /** Limits are checked against the sizes that the archive states. The zip library refuses an entry that is larger. */
  private async unzip(file: InputFile): Promise<InputFile[]> {
    const zip = await yauzl.fromRandomAccessReaderPromise(new Reader(file.bytes), file.bytes.length, {
      autoClose: false,
    });
    if (zip.entryCount + this.found.tables.length > LIMITS.files)
      throw new InputError(`${file.name}: ${count(LIMITS.files, 'file')} are the most that can be read.`);
    const entries: yauzl.Entry[] = [];
    for await (const entry of zip.eachEntry()) if (!entry.fileName.endsWith('/')) entries.push(entry);
    const size = sum(entries, (entry) => entry.uncompressedSize);
    const has = (name: string) => entries.some(({ fileName }) => fileName === name);
    const format = has('xl/workbook.xml') ? 'xlsx' : has('content.xml') && has('mimetype') && 'ods';
    if (format && size > LIMITS.workbookBytes) {
      const most = `${LIMITS.workbookBytes / 1e6} MB`;
      throw new InputError(`${file.name}: a workbook may unpack to ${most} at most. Save it as CSV.`);
    }
    this.allow(file, size, size);

    const files: InputFile[] = [];
    for (const entry of entries.filter(({ fileName }) => format || !CLUTTER.test(fileName))) {
      const start = this.spool.size;
      // A workbook's parts are read only to verify their sizes, and are not kept.
      for await (const piece of await zip.openReadStreamPromise(entry))
        if (!format) this.spool.append(piece as Buffer);
      const within = file.within ?? file.name;
      if (!format)
        files.push({ name: `${file.name}/${entry.fileName}`, within, bytes: this.spool.part(start) });
    }
    if (format) return (await import('./workbook')).sheetsOf(file, format);
    if (files.length === 0) throw new InputError(`${file.name}: the archive is empty.`);
    return files;
  }

  private allow({ name, bytes }: InputFile, more: number, ownTotal: number) {
    this.unpackedBytes += more;
    if (this.unpackedBytes > LIMITS.unpackedBytes)
      throw new InputError(`${name}: archives may unpack to ${LIMITS.unpackedBytes / 1e9} GB at most.`);
    if (ownTotal > Math.max(LIMITS.workbookBytes, bytes.length * LIMITS.packingRatio)) {
      throw new InputError(
        `${name}: it unpacks to more than ${LIMITS.packingRatio} times its size. Unpack it first.`,
      );
    }
  }
}

class Reader extends yauzl.RandomAccessReader {
  constructor(private readonly bytes: Bytes) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(piecesOf(this.bytes, start, Math.min(end, this.bytes.length)), {
      objectMode: false,
    });
  }
}
