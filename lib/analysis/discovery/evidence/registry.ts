import { coSelection } from './co-selection';
import type { EvidenceSource } from './source';
import { subjectAndWording } from './subject-and-wording';

export const EVIDENCE_SOURCES = {
  'subject-and-wording': subjectAndWording,
  'co-selection': coSelection,
} satisfies Record<string, EvidenceSource>;
