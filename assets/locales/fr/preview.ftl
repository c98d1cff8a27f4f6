# French: a model-written translation.

preview-file = Fichier à afficher
preview-empty = Ce fichier est vide.
preview-too-large = Ce fichier est trop gros pour être affiché : la limite est de { $mebibytes } Mio. Vous pouvez quand même le télécharger.
preview-damaged = Le navigateur ne peut pas lire cette image. Vérifiez son en-tête, et que le programme a fermé le fichier.
preview-not-netpbm = Ce fichier ne commence pas comme une image PBM, PGM ou PPM : P1 à P6, la largeur et la hauteur, puis la valeur maximale.
preview-out-of-range = La ligne { $row } contient la valeur { $value }, mais l’en-tête n’autorise que 0 à { $most }.
preview-cut-short = L’en-tête annonce { $width } × { $height } pixels, mais le fichier n’en contient que { $found }.
preview-curves = Courbes
preview-heat-map = Carte de chaleur
preview-cells = Tableau
preview-size = Lignes : { $rows }, colonnes : { $columns }
preview-range = Le plus sombre vaut { $least }, le plus clair { $most }.
preview-first-cells = Seules les premières lignes et colonnes sont affichées.
