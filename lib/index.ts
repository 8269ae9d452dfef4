export type { AdoptionProps, ProtectionProps } from './core/adoption';
export type { CommonProps } from './core/safe-construct';
export type { Finding } from './guardrails/finding';
export { Guardrails, type GuardrailsProps } from './guardrails/guardrails';
export type { Level } from './guardrails/rule';
export type { RuleId } from './guardrails/rules';
