export { describeLocator } from './describe-locator';
export { wordsOf, wordsOfText } from './lookup-words';
export { mentions } from './mentions';
export { renamedLocators, type RenamedLocator } from './renamed-locators';
export { rewordings, type Rewording } from './rewordings';
export { isWording } from './slots';
export { doubtAbout, evidenceOf, removalEvidence } from './trust';
export { freshSteps, type FreshOptions, type FreshStep } from './fresh-steps';
export { matchElement, shortlistFor, type ElementMatch } from './match-element';
export { roleOf } from './roles';
export {
  confirms,
  dismissalRank,
  isOpener,
  isWaypoint,
  objectionToConfirming,
  reportsTrouble,
} from './controls';
export { isPureStructure, literalsOf, objectionToMove } from './moves';
export { hasWording, namedBy, sightingKey, sourceOfElement, wordingOf } from './own-words';
export { isItsOwnClaim, objectionToHeal } from './unaided';
export { identifierRefusal, textRefusal } from '@stably/changes';
