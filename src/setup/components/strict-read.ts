// Reading for files that Tackle is about to change: what it does not fully understand, it leaves alone.
import { parseJson } from '../../formats/json';
import type { Tree } from '../../formats/tree';
import type { ProjectContext } from '../../hosts/host';
import { Refusal } from '../../platform/errors';
import { projectRelative } from '../../platform/paths';
import { locate, type Source } from '../../platform/text';
import type { TextFile } from '../../platform/text-file';

export function readOrRefuse({ disk, project }: ProjectContext, path: string): TextFile | undefined {
  const content = disk.read(path);
  if (!content || 'text' in content) return content;
  throw new Refusal(`${projectRelative(project, path)} ${content.problem}, so Tackle has changed nothing.`);
}

export function parseOrRefuse(
  { project }: ProjectContext,
  source: Source,
  { allowsComments = false } = {},
): Tree | undefined {
  const { root, problem } = parseJson(source.text, { allowsComments });
  if (problem) throw refusalAt(project, source, problem.start, problem.message);
  return root;
}

export function refusalAt(project: string, source: Source, offset: number, fault: string): Refusal {
  const location = locate(source, offset);
  const name = projectRelative(project, source.path);
  return new Refusal(
    `${name}, line ${location.line}: ${fault}. Tackle changes nothing until that is fixed.`,
    location,
  );
}
