/** A host, with or without its port, by which every computer means itself. */
export const LOCAL_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
