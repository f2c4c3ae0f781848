import type { Rule } from '../rule';
import { agentAllowedTools } from './agent-allowed-tools';
import { agentIdentity } from './agent-identity';
import { agentLocation } from './agent-location';
import { agentWithoutFork } from './agent-without-fork';
import { definitionShape } from './definition-shape';
import { descriptionLength } from './description-length';
import { descriptionMissing } from './description-missing';
import { fileEncoding } from './file-encoding';
import { forkHooks } from './fork-hooks';
import { frontmatterCut } from './frontmatter-cut';
import { frontmatterFence } from './frontmatter-fence';
import { frontmatterSyntax } from './frontmatter-syntax';
import { inlineCommand } from './inline-command';
import { invalidValue } from './invalid-value';
import { keyUnheeded } from './key-unheeded';
import { listingBudget } from './listing-budget';
import { missingFile } from './missing-file';
import { nameClash } from './name-clash';
import { pluginAgentKey } from './plugin-agent-key';
import { sizeLimit } from './size-limit';
import { skillArgument } from './skill-argument';
import { skillLocation } from './skill-location';
import { skillPreload } from './skill-preload';
import { skillUnreachable } from './skill-unreachable';
import { skillUnseen } from './skill-unseen';
import { unknownAgent } from './unknown-agent';
import { unknownKey } from './unknown-key';
import { unknownModel } from './unknown-model';
import { unknownSkill } from './unknown-skill';
import { unknownTool } from './unknown-tool';
import { valueCut } from './value-cut';

export const DEFINITION_RULES: readonly Rule[] = [
  skillLocation,
  agentLocation,
  fileEncoding,
  sizeLimit,
  frontmatterFence,
  frontmatterSyntax,
  frontmatterCut,
  valueCut,
  definitionShape,
  agentIdentity,
  agentAllowedTools,
  pluginAgentKey,
  forkHooks,
  unknownAgent,
  agentWithoutFork,
  unknownSkill,
  skillPreload,
  skillUnreachable,
  skillUnseen,
  unknownTool,
  unknownModel,
  unknownKey,
  keyUnheeded,
  invalidValue,
  descriptionMissing,
  descriptionLength,
  listingBudget,
  nameClash,
  missingFile,
  skillArgument,
  inlineCommand,
];
