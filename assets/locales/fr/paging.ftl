# French: a model-written translation.

memory-full = Le programme a été arrêté parce que ses { $ranks } rangs ont rempli ensemble les { $mebibytes } Mio de mémoire disponibles, soit environ { $each } Mio chacun
    .help = utilisez moins de rangs ou un problème plus petit, ou faites remplir à chaque rang sa seule part d’un tableau. La mémoire où un rang n’écrit jamais ne compte pas.
