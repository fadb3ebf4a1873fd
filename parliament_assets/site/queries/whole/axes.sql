select axis, round(explained_variance, 4) as explained_variance from political_axes order by axis
