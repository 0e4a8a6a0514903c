import type { Sighting } from './fingerprint';

/** How many different elements are stored for one locator. */
export const SIGHTINGS_PER_LOCATOR = 4;

/** The same for two sightings of one element. */
export function placeSighted({ element }: Sighting): string {
  return `${element.path} ${element.text}`;
}
