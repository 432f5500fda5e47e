const contentPolicy = [
  "default-src 'self'",
  // Next starts its pages from inline scripts, and KaTeX positions with inline styles.
  "script-src 'self' 'unsafe-inline'",
  "style-src 'self' 'unsafe-inline'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

/** @type {import('next').NextConfig} */
export default {
  // `npm run typecheck` does it, so that a first start need not wait.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ['@prisma/adapter-better-sqlite3'],
  turbopack: { root: import.meta.dirname },
  images: { unoptimized: true },
  poweredByHeader: false,
  // On this machine's own address, compressing costs more time than it saves.
  compress: false,
  agentRules: false,
  // The upgrade check asks another host.
  experimental: { agentUpgrade: false },
  headers: () => [
    {
      source: '/:path*',
      headers: [
        { key: 'Content-Security-Policy', value: contentPolicy },
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'Referrer-Policy', value: 'same-origin' },
      ],
    },
  ],
};
