export { healsIn, summaryOfHeals, withoutHealed } from './heals';
export { counsel, type Adviser, type Counsel, type Whereabouts } from './inline/counsel';
export type { Chooser } from './inline/healer';
export { installAutoHeal } from './inline/install';
export { takeNotes } from './inline/note-taking';
export { autoHealIn } from './inline/settings';
export { inspectTest, type Inspector } from './inspector';
export { parseChain } from './parse-chain';
export { exitCodeFor, launch } from './launch';
export { NotesFolder, type Notes } from './notes';
export { failureOf, outcomeOf, tellingResultOf } from './outcome';
export {
  CONFIGURE_GLOBAL,
  ORDERS_VARIABLE,
  type Answer,
  type Choice,
  type FailureNote,
  type SuiteConfig,
} from './protocol';
export type { Camera, Proof, Shot, Subject } from './protocol';
export { runTests, type RunRequest, type Selection } from './runner';
export * from './servers';
export { relativeTo } from './stack';
export { envForTests, openSuite, type Suite } from './suite';
