export type { AdoptionProps, ProtectionProps } from './core/adoption';
export type { CommonProps } from './core/safe-construct';
