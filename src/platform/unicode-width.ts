// The build loads this file on first use, since the library takes several milliseconds to start.
export { default as stringWidth } from 'string-width';
