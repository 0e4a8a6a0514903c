export { compareSources, readElements, type SourceChange } from './compare';
