package main

import (
	"seckill/internal/job"
	"seckill/service/storefront"
)

func (a *app) staticSite(dir string) storefront.Site {
	return storefront.Site{Dir: dir, Store: a.Store, Brand: a.Brand, Web: a.site, Storefront: a.Storefront}
}

// siteJobs keeps the folder of static pages current, if one is set.
func (a *app) siteJobs() []job.Job {
	if a.settings.SiteDir == "" {
		return nil
	}
	return []job.Job{a.staticSite(a.settings.SiteDir).Job(a.changes)}
}
