import { join } from 'node:path';
import { withLineEnds } from '../../platform/text';
import type { Component } from './catalogue';
import type { SetupContext } from './context';
import { stampOf } from './stamp';

export interface Template {
  readonly path: string;
  readonly text: string;
  readonly version: string;
}

export function templateOf(
  { disk, packageRoot }: Pick<SetupContext, 'disk' | 'packageRoot'>,
  component: Component,
): Template {
  const path = join(packageRoot, component.template);
  const text = withLineEnds(disk.readText(path)?.text ?? '', '\n');
  const version = stampOf(text);
  if (!version) throw new Error(`${path} is missing or has no version stamp. Install Tackle again.`);
  return { path, text, version };
}
