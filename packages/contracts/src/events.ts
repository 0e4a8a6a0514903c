import type { Report } from './report';
import type { Result } from './run';

export type Phase = 'initializing' | 'triage' | 'fixing' | 'validation' | 'complete';

export type ProgressEvent =
  | { type: 'phase'; phase: Phase; message: string }
  | { type: 'activity'; message: string }
  | { type: 'test'; title: string; status: Result['status']; done: number; total: number }
  | { type: 'report'; report: Report };

export type Emit = (event: ProgressEvent) => void;
