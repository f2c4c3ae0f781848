export function copyToHost(): void {}
