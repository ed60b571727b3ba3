// The addresses of Clixmaker World's pages.

export const countryPage = (code: string) => `/world/${code}`;
export const cityPage = (id: number) => `/world/city/${id}`;
export const placePage = (id: number) => `/world/place/${id}`;
export const placePath = (id: number | string, rest = "") => `/api/places/${id}${rest}`;
