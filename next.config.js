/** @type {import('next').NextConfig} */
export default {
  // `npm run typecheck` does it, so that a first start need not wait.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ['@prisma/adapter-better-sqlite3', '@prisma/adapter-pg'],
  turbopack: { root: import.meta.dirname },
  images: { unoptimized: true },
  poweredByHeader: false,
  // On this machine's own address, compressing costs more time than it saves.
  compress: false,
  agentRules: false,
  // The upgrade check asks another host.
  experimental: { agentUpgrade: false },
};
