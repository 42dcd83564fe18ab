import { createContext, useContext } from 'react';
import type { Client } from './client.ts';
import type { PageFacts, Server } from './types.ts';

export const ClientContext = createContext<Client>(null!);
export const PageContext = createContext<PageFacts>(null!);
export const ServersContext = createContext<Server[]>([]);

/** In replay, the time that the slider has been moved to. */
export const PositionContext = createContext<number | undefined>(undefined);

export const usePage = () => useContext(PageContext);
export const useServers = () => useContext(ServersContext);
export const usePosition = () => useContext(PositionContext);
