// Public codebases for the index's benchmarks. They are only read: none of their code is run.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, findOnPath, npm, run } from './run.js';

/** `folder` is the part of the package that holds the codebase. The Debian versions are those of Debian 12. */
export const CODEBASES = {
  mongoose: { npm: 'mongoose@8.9.5', folder: 'package' },
  scrapy: { debian: 'python3-scrapy=2.8.0-2', folder: 'usr/lib/python3/dist-packages' },
  'go-git': {
    debian: 'golang-github-go-git-go-git-dev=5.4.2-3',
    folder: 'usr/share/gocode/src/github.com/go-git/go-git',
  },
  mocha: { npm: 'mocha@10.8.2', folder: 'package' },
  sphinx: { debian: 'python3-sphinx=5.3.0-4', folder: 'usr/lib/python3/dist-packages' },
  tokio: { debian: 'librust-tokio-dev=1.24.2-1', folder: 'usr/share/cargo/registry/tokio-1.24.2' },
  fastify: { npm: 'fastify@4.28.1', folder: 'package' },
  celery: { debian: 'python3-celery=5.2.6-5', folder: 'usr/lib/python3/dist-packages' },
  raft: {
    debian: 'golang-github-hashicorp-raft-dev=1.1.2-1',
    folder: 'usr/share/gocode/src/github.com/hashicorp/raft',
  },
};

export const codebaseFolder = (name) => join(CACHE, 'codebases', name);

export function fetchCodebases() {
  for (const [name, source] of Object.entries(CODEBASES)) {
    if (existsSync(codebaseFolder(name))) continue;
    const cwd = `${codebaseFolder(name)}.download`;
    mkdirSync(cwd, { recursive: true });
    try {
      (source.npm ? unpackFromNpm : unpackFromDebian)(source.npm ?? source.debian, cwd);
      renameSync(join(cwd, source.folder), codebaseFolder(name));
    } finally {
      rmSync(cwd, { recursive: true });
    }
  }
}

function unpackFromNpm(name, cwd) {
  npm(['pack', '--ignore-scripts', '--silent', name], { cwd });
  run('tar', ['-xzf', ...readdirSync(cwd)], { cwd });
}

function unpackFromDebian(name, cwd) {
  if (!findOnPath('apt-get')) throw new Error(`${name} comes from Debian 12, and there is no apt-get here.`);
  try {
    run('apt-get', ['download', '-qq', name], { cwd });
  } catch (cause) {
    throw new Error(`${name} comes from Debian 12. Has \`apt-get update\` been run?`, { cause });
  }
  run('dpkg-deb', ['--extract', ...readdirSync(cwd), '.'], { cwd });
}
