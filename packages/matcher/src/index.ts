export { describeLocator } from './describe-locator';
export { wordsOf, wordsOfText } from './lookup-words';
export { mentions } from './mentions';
export { renamedLocators, type RenamedLocator } from './renamed-locators';
export { rewordings, type Rewording } from './rewordings';
export { isWording } from './slots';
export { doubtAbout, evidenceOf, removalEvidence } from './trust';
