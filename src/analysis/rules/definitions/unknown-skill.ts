import { activeOf, perHost } from '../../inventory/definitions';
import { namesAt, textOf } from '../../inventory/fields';
import { nearest } from '../nearest';
import { lenientRule } from './definition-rule';
import { respellFix } from './edits';

/** An agent may name a skill by its folder or by its `name`, and may leave out the name of its plugin. */
const skillNamesOf = perHost((host, inventory) => {
  const names = Array.from(activeOf('skill', host, inventory).values()).flatMap((skill) => [
    skill.name,
    skill.name.replace(/^.*:/, ''),
    textOf(skill, 'name') ?? skill.name,
  ]);
  return new Set([...names, ...host.definitionFacts.skill.builtIn]);
});

export const unknownSkill = lenientRule('unknown-skill', function* (file, inventory) {
  for (const name of file.kind === 'agent' ? namesAt(file, 'skills') : []) {
    const known = skillNamesOf(file.host, inventory);
    if (known.has(name.text)) continue;
    const meant = nearest(name.text, known);
    yield {
      severity: 'warning',
      isSuspect: true,
      span: name,
      message: `Unknown skill ${name.text}: ${file.host.title} starts this agent without it. ${meant ? `Did you mean ${meant}?` : 'Add that skill, or remove its name.'}`,
      fixes: meant ? [respellFix(file, name, name.text, meant)] : [],
    };
  }
});
