import { showNotes } from './notes.js';
import { showReference } from './reference.js';

const pages = { '/notes': showNotes, '/reference': showReference };
pages[location.pathname]?.(document.querySelector('#content'));
