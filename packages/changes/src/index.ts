export { compareSources, readElements, type SourceChange } from './compare';
export { identifierRefusal, textRefusal } from './meaning';
export { isCatalogue, messagesIn, translated } from './translations';
