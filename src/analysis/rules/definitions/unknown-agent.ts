import { basename } from 'node:path';
import { treeAt } from '../../../formats/tree';
import { activeOf, agentOf, perHost } from '../../inventory/definitions';
import { fieldsOf, isFork, isLoaded, textOf } from '../../inventory/fields';
import type { Definition } from '../../inventory/model';
import { nearest } from '../nearest';
import { shown } from '../shown';
import { definitionRule } from './definition-rule';
import { respellFix } from './edits';

/** Every agent's file, under each name that a skill might take it to have. */
const agentFilesOf = perHost((host, { files }) => {
  const agents = files.filter((file): file is Definition => file.kind === 'agent' && file.host === host);
  const namesOf = ({ name, source }: Definition): string[] => [
    basename(source.path, '.md'),
    name.replace(/^.*:/, ''),
    name,
  ];
  return new Map(agents.flatMap((agent) => namesOf(agent).map((name) => [name, agent])));
});

export const unknownAgent = definitionRule('unknown-agent', function* (file, inventory) {
  const { host } = file;
  const {
    defaultAgent,
    agent: { builtIn },
  } = host.definitionFacts;
  const [span, name] = [treeAt(fieldsOf(file), 'agent'), textOf(file, 'agent')];
  if (!span || !name || !isFork(file) || builtIn.includes(name) || agentOf(file, inventory)) return;
  const problem = `Unknown agent ${name}: ${host.title} runs this skill as ${defaultAgent}.`;
  const lookalike = agentFilesOf(host, inventory).get(name);
  const meant = lookalike?.name ?? nearest(name, [...builtIn, ...activeOf('agent', host, inventory).keys()]);
  if (lookalike && !isLoaded(lookalike)) {
    yield {
      severity: 'error',
      span,
      message: `${problem} Fix ${shown(lookalike.source.path, inventory)}, which it drops.`,
    };
  } else if (meant) {
    yield {
      severity: 'error',
      span,
      message: `${problem} Did you mean ${meant}?`,
      fixes: [respellFix(file, span, name, meant)],
    };
  } else {
    yield { severity: 'error', span, message: `${problem} Create that agent, or name another.` };
  }
});
