export { newAccess } from './access';
export { guard, type GuardInput } from './guard';
export { locatorWords } from './locator-words';
