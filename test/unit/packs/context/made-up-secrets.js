import { createHash } from 'node:crypto';

/** Random-looking text, made here so that no scanner finds a secret in this repository. */
export function random(length, seed = 'a') {
  const blocks = [0, 1, 2].map((block) => createHash('sha512').update(`${seed}${block}`).digest('base64'));
  return blocks.join('').replace(/\W/g, '').slice(0, length);
}

export const GITHUB_TOKEN = `ghp_${random(36)}`;
export const AWS_KEY = `AKIA${random(16, 'b').toUpperCase()}`;
export const PRIVATE_KEY = [
  '-----BEGIN RSA PRIVATE KEY-----',
  random(64, 'c'),
  random(64, 'd'),
  '-----END RSA PRIVATE KEY-----',
].join('\n');
